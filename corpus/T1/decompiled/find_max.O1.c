int FUN_00101149(int *param_1,int param_2)

{
  int *piVar1;
  int iVar2;
  
  iVar2 = *param_1;
  if (1 < param_2) {
    piVar1 = param_1 + 1;
    do {
      if (iVar2 < *piVar1) {
        iVar2 = *piVar1;
      }
      piVar1 = piVar1 + 1;
    } while (piVar1 != param_1 + (ulong)(param_2 - 2) + 2);
  }
  return iVar2;
}
