int FUN_00101150(int *param_1,int param_2)

{
  int iVar1;
  int *piVar2;
  int iVar3;
  int iVar4;
  
  iVar3 = *param_1;
  if (param_2 < 2) {
    return iVar3;
  }
  piVar2 = param_1 + 1;
  iVar4 = iVar3;
  do {
    while (iVar1 = *piVar2, 0 < iVar4) {
      iVar4 = iVar4 + iVar1;
      if (iVar3 < iVar4) {
        iVar3 = iVar4;
      }
      piVar2 = piVar2 + 1;
      if (piVar2 == param_1 + (ulong)(param_2 - 2) + 2) {
        return iVar3;
      }
    }
    if (iVar3 < iVar1) {
      iVar3 = iVar1;
    }
    piVar2 = piVar2 + 1;
    iVar4 = iVar1;
  } while (param_1 + (ulong)(param_2 - 2) + 2 != piVar2);
  return iVar3;
}
