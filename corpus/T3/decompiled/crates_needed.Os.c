undefined  [16] FUN_00101139(int param_1,int param_2,ulong param_3)

{
  int iVar1;
  int iVar2;
  undefined auVar3 [16];
  
  iVar2 = 0;
  for (; param_2 < param_1; param_2 = param_2 + 1) {
    iVar1 = param_1 + -1 + param_2;
    param_1 = iVar1 / param_2;
    param_3 = (long)iVar1 % (long)param_2 & 0xffffffff;
    iVar2 = iVar2 + param_1;
  }
  auVar3._0_4_ = (uint)(0 < param_1) + iVar2;
  auVar3._4_4_ = 0;
  auVar3._8_8_ = param_3;
  return auVar3;
}
