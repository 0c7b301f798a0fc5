int FUN_00101139(char param_1,int param_2)

{
  int iVar1;
  
  iVar1 = (param_2 + 0xf9) / 0xfa;
  if (param_1 == 'W') {
    if (iVar1 < 9) {
      return iVar1 * 0x136;
    }
    return -1;
  }
  if (param_1 < 'X') {
    if (param_1 == 'L') {
      return iVar1 * 0xf + 0x78;
    }
    if (param_1 == 'N') {
      return iVar1 * 0x28 + 0x122;
    }
  }
  return -1;
}
