void FUN_00101160(int *param_1,int *param_2,long param_3,int param_4)

{
  int iVar1;
  int iVar2;
  int *piVar3;
  int *piVar4;
  int iVar5;
  int *piVar6;
  long lVar7;
  int *piVar8;
  long lVar9;
  int iVar10;
  
  if (0 < param_4) {
    iVar10 = 0;
    lVar9 = (long)param_4;
    piVar6 = param_1 + lVar9;
    do {
      lVar7 = 0;
      piVar8 = param_2;
      do {
        iVar5 = 0;
        piVar3 = param_1;
        piVar4 = piVar8;
        do {
          iVar1 = *piVar3;
          iVar2 = *piVar4;
          piVar3 = piVar3 + 1;
          piVar4 = piVar4 + lVar9;
          iVar5 = iVar5 + iVar1 * iVar2;
        } while (piVar6 != piVar3);
        *(int *)(param_3 + lVar7 * 4) = iVar5;
        lVar7 = lVar7 + 1;
        piVar8 = piVar8 + 1;
      } while (lVar9 != lVar7);
      iVar10 = iVar10 + 1;
      param_3 = param_3 + lVar9 * 4;
      param_1 = param_1 + lVar9;
      piVar6 = piVar6 + lVar9;
    } while (param_4 != iVar10);
    return;
  }
  return;
}
