ulong FUN_00101149(int param_1)

{
  ulong uVar1;
  int iVar2;
  
  uVar1 = 0;
  iVar2 = 2;
  if (1 < param_1) {
    for (; iVar2 * iVar2 <= param_1; iVar2 = iVar2 + 1) {
      uVar1 = (long)param_1 % (long)iVar2 & 0xffffffff;
      if ((int)uVar1 == 0) {
        return uVar1;
      }
    }
    uVar1 = 1;
  }
  return uVar1;
}
