int FUN_00101140(int param_1,int param_2)

{
  int iVar1;
  uint uVar2;
  
  iVar1 = 0;
  if (0x14 < param_1) {
    uVar2 = 7;
    if (param_1 % 0x5a0 < 0x1a5) {
      uVar2 = (param_1 % 0x5a0 + 0x3bU) / 0x3c;
    }
    iVar1 = ((param_1 / 0x5a0) * 9 + uVar2) * param_2;
  }
  return iVar1;
}
