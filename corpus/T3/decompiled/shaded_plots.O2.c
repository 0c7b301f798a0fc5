int FUN_00101150(int *param_1,int param_2)

{
  int *piVar1;
  int *piVar2;
  int iVar3;
  int iVar4;
  int iVar5;
  int *piVar6;
  
  iVar4 = 0;
  if ((0 < param_2) && (iVar4 = 0, param_2 != 1)) {
    iVar5 = 0;
    piVar6 = param_1 + (ulong)(param_2 - 2) + 1;
    iVar4 = 0;
    do {
      iVar5 = iVar5 + 1;
      piVar2 = param_1;
      iVar3 = *param_1;
      do {
        piVar1 = piVar2 + 1;
        piVar2 = piVar2 + 1;
        iVar4 = iVar4 + (uint)(iVar5 < iVar3 - *piVar1);
        iVar3 = *piVar1;
      } while (piVar2 != piVar6);
      piVar6 = piVar6 + param_2;
      param_1 = param_1 + param_2;
    } while (param_2 != iVar5);
  }
  return iVar4;
}
