int FUN_00101140(long param_1,long param_2)

{
  long lVar1;
  long lVar2;
  int iVar3;
  
  iVar3 = 0;
  if (0 < param_1) {
    lVar1 = 0;
    do {
      while (iVar3 = iVar3 + 1, 0x33333333 < (uint)(iVar3 * -0x33333333)) {
        lVar1 = lVar1 + param_2;
        if (param_1 <= lVar1) {
          return iVar3;
        }
      }
      lVar2 = lVar1 + 7;
      if (-1 < lVar1) {
        lVar2 = lVar1;
      }
      lVar1 = lVar1 - (lVar2 >> 3);
    } while (lVar1 < param_1);
  }
  return iVar3;
}
