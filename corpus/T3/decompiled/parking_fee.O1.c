int FUN_00101139(int param_1,int param_2)

{
  int iVar1;
  
  iVar1 = 0;
  if (0x14 < param_1) {
    iVar1 = 7;
    if (param_1 % 0x5a0 < 0x1a5) {
      iVar1 = (param_1 % 0x5a0 + 0x3b) / 0x3c;
    }
    iVar1 = ((param_1 / 0x5a0) * 9 + iVar1) * param_2;
  }
  return iVar1;
}
