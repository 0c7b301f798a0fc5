undefined  [16] FUN_00101149(int param_1,undefined8 param_2,undefined8 param_3,undefined8 param_4)

{
  int iVar1;
  int iVar2;
  undefined auVar3 [16];
  
  iVar2 = 0;
  for (; 1 < param_1; param_1 = param_1 + -2) {
    iVar1 = FUN_00101149(param_1 + -1);
    iVar2 = iVar2 + iVar1;
  }
  auVar3._4_4_ = 0;
  auVar3._0_4_ = param_1 + iVar2;
  auVar3._8_8_ = param_4;
  return auVar3;
}
