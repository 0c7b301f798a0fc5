void FUN_00101159(int *param_1,int *param_2,long param_3,int param_4)

{
  int *piVar1;
  int *piVar2;
  int iVar3;
  int *piVar4;
  long lVar5;
  int *piVar6;
  long lVar7;
  int iVar8;
  
  if (0 < param_4) {
    lVar7 = (long)param_4;
    piVar4 = param_1 + lVar7;
    iVar8 = 0;
    do {
      lVar5 = 0;
      piVar6 = param_2;
      do {
        iVar3 = 0;
        piVar1 = param_1;
        piVar2 = piVar6;
        do {
          iVar3 = iVar3 + *piVar1 * *piVar2;
          piVar1 = piVar1 + 1;
          piVar2 = piVar2 + lVar7;
        } while (piVar1 != piVar4);
        *(int *)(param_3 + lVar5 * 4) = iVar3;
        lVar5 = lVar5 + 1;
        piVar6 = piVar6 + 1;
      } while (lVar5 != lVar7);
      iVar8 = iVar8 + 1;
      param_3 = param_3 + lVar7 * 4;
      param_1 = param_1 + lVar7;
      piVar4 = piVar4 + lVar7;
    } while (param_4 != iVar8);
    return;
  }
  return;
}
