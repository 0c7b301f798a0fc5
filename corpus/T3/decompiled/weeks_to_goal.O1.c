int FUN_00101139(long param_1,long param_2)

{
  long lVar1;
  long lVar2;
  int iVar3;
  
  if (param_1 < 1) {
    iVar3 = 0;
  }
  else {
    iVar3 = 0;
    lVar2 = 0;
    do {
      iVar3 = iVar3 + 1;
      lVar1 = param_2;
      if (iVar3 == (iVar3 / 5) * 5) {
        lVar1 = lVar2 + 7;
        if (-1 < lVar2) {
          lVar1 = lVar2;
        }
        lVar1 = -(lVar1 >> 3);
      }
      lVar2 = lVar2 + lVar1;
    } while (lVar2 < param_1);
  }
  return iVar3;
}
