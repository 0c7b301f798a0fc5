int FUN_00101139(char param_1,int param_2)

{
  int iVar1;
  int iVar2;
  
  iVar1 = (param_2 + 0xf9) / 0xfa;
  if (param_1 == 'N') {
    iVar2 = iVar1 * 0x28 + 0x122;
  }
  else {
    iVar2 = -1;
    if (param_1 == 'W') {
      if (param_2 < 0x7d1) {
        iVar2 = iVar1 * 0x136;
      }
    }
    else {
      iVar2 = -1;
      if (param_1 == 'L') {
        iVar2 = iVar1 * 0xf + 0x78;
      }
    }
  }
  return iVar2;
}
