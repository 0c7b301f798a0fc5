undefined  [16] FUN_00101139(int param_1,int param_2,ulong param_3)

{
  ulong uVar1;
  int iVar2;
  undefined auVar3 [16];
  
  uVar1 = 0;
  if (0x14 < param_1) {
    iVar2 = 7;
    if (param_1 % 0x5a0 < 0x1a5) {
      iVar2 = (param_1 % 0x5a0 + 0x3b) / 0x3c;
    }
    param_3 = (long)param_1 % 0x5a0 & 0xffffffff;
    uVar1 = (ulong)(uint)(((param_1 / 0x5a0) * 9 + iVar2) * param_2);
  }
  auVar3._8_8_ = param_3;
  auVar3._0_8_ = uVar1;
  return auVar3;
}
