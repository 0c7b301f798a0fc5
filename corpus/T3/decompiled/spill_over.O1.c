int FUN_00101159(int *param_1,int param_2,int param_3)

{
  int *piVar1;
  int iVar2;
  int iVar3;
  
  if (0 < param_2) {
    piVar1 = param_1 + param_2;
    iVar2 = 0;
    do {
      iVar2 = iVar2 * 3;
      iVar3 = iVar2 + 3;
      if (-1 < iVar2) {
        iVar3 = iVar2;
      }
      iVar3 = (iVar3 >> 2) + *param_1;
      iVar2 = iVar3 - param_3;
      if (iVar3 <= param_3) {
        iVar2 = 0;
      }
      *param_1 = iVar3 - iVar2;
      param_1 = param_1 + 1;
    } while (param_1 != piVar1);
    return iVar2;
  }
  return 0;
}
