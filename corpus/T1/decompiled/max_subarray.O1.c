int FUN_00101149(int *param_1,int param_2)

{
  int iVar1;
  int iVar2;
  int *piVar3;
  
  iVar2 = *param_1;
  if (1 < param_2) {
    piVar3 = param_1 + 1;
    iVar1 = iVar2;
    do {
      if (iVar1 < 1) {
        iVar1 = *piVar3;
      }
      else {
        iVar1 = iVar1 + *piVar3;
      }
      if (iVar2 < iVar1) {
        iVar2 = iVar1;
      }
      piVar3 = piVar3 + 1;
    } while (piVar3 != param_1 + (ulong)(param_2 - 2) + 2);
  }
  return iVar2;
}
