int FUN_00101160(int *param_1,int param_2,int param_3)

{
  int *piVar1;
  int iVar2;
  
  if (0 < param_2) {
    piVar1 = param_1 + param_2;
    do {
      iVar2 = 0;
      while (iVar2 = (iVar2 * 3 >> 2) + *param_1, param_3 < iVar2) {
        *param_1 = param_3;
        param_1 = param_1 + 1;
        iVar2 = iVar2 - param_3;
        if (piVar1 == param_1) {
          return iVar2;
        }
      }
      *param_1 = iVar2;
      param_1 = param_1 + 1;
    } while (piVar1 != param_1);
  }
  return 0;
}
