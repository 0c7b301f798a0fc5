void FUN_00101159(long param_1,long param_2,long param_3,int param_4)

{
  long lVar1;
  int iVar2;
  long lVar3;
  long lVar4;
  int iVar5;
  int *piVar6;
  long lVar7;
  int iVar8;
  
  iVar8 = 0;
  lVar3 = 0;
  if (0 < param_4) {
    do {
      lVar4 = 0;
      do {
        piVar6 = (int *)(param_2 + lVar4 * 4);
        lVar7 = 0;
        iVar5 = 0;
        do {
          lVar1 = lVar7 * 4;
          iVar2 = *piVar6;
          lVar7 = lVar7 + 1;
          piVar6 = piVar6 + param_4;
          iVar5 = iVar5 + *(int *)(param_1 + lVar3 + lVar1) * iVar2;
        } while ((int)lVar7 < param_4);
        *(int *)(param_3 + lVar3 + lVar4 * 4) = iVar5;
        lVar4 = lVar4 + 1;
      } while ((int)lVar4 < param_4);
      iVar8 = iVar8 + 1;
      lVar3 = lVar3 + (long)param_4 * 4;
    } while (iVar8 < param_4);
    return;
  }
  return;
}
