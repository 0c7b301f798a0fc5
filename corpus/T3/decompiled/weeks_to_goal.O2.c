int FUN_00101140(long param_1,long param_2)

{
  long lVar1;
  int iVar2;
  long lVar3;
  
  iVar2 = 0;
  if (0 < param_1) {
    lVar3 = 0;
    do {
      iVar2 = iVar2 + 1;
      lVar1 = param_2;
      if ((uint)(iVar2 * -0x33333333) < 0x33333334) {
        lVar1 = lVar3 + 7;
        if (-1 < lVar3) {
          lVar1 = lVar3;
        }
        lVar1 = -(lVar1 >> 3);
      }
      lVar3 = lVar3 + lVar1;
    } while (lVar3 < param_1);
  }
  return iVar2;
}
