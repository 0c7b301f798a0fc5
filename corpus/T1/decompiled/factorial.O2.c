long FUN_00101140(int param_1)

{
  long lVar1;
  long lVar2;
  long lVar3;
  long lVar4;
  long lVar5;
  
  lVar5 = 1;
  if (1 < param_1) {
    lVar1 = (long)param_1 + -1;
    lVar5 = 1;
    lVar2 = lVar1;
    lVar4 = (long)param_1;
    while (lVar3 = lVar2, lVar5 = lVar5 * lVar4, lVar3 != lVar1 - (ulong)(param_1 - 2)) {
      lVar4 = lVar3;
      lVar2 = lVar3 + -1;
    }
  }
  return lVar5;
}
