int FUN_00101160(int *param_1,int param_2,int param_3)

{
  int *piVar1;
  int iVar2;
  int iVar3;
  
  if (0 < param_2) {
    iVar3 = 0;
    piVar1 = param_1 + param_2;
    do {
      iVar2 = iVar3 * 3;
      iVar3 = 0;
      iVar2 = (iVar2 >> 2) + *param_1;
      if (param_3 < iVar2) {
        iVar3 = iVar2 - param_3;
        iVar2 = param_3;
      }
      *param_1 = iVar2;
      param_1 = param_1 + 1;
    } while (piVar1 != param_1);
    return iVar3;
  }
  return 0;
}
