int FUN_00101140(char param_1,int param_2)

{
  int iVar1;
  
  iVar1 = (param_2 + 0xf9) / 0xfa;
  if (param_1 == 'N') {
    return iVar1 * 0x28 + 0x122;
  }
  if (param_1 != 'W') {
    if (param_1 != 'L') {
      return -1;
    }
    return iVar1 * 0xf + 0x78;
  }
  if (param_2 < 0x7d1) {
    return iVar1 * 0x136;
  }
  return -1;
}
