int FUN_00101150(int *param_1,int param_2)

{
  int iVar1;
  bool bVar2;
  int iVar3;
  int iVar4;
  int *piVar5;
  
  iVar3 = *param_1;
  if (1 < param_2) {
    piVar5 = param_1 + 1;
    iVar4 = iVar3;
    do {
      iVar1 = iVar3 + *piVar5;
      bVar2 = 0 < iVar3;
      iVar3 = *piVar5;
      if (bVar2) {
        iVar3 = iVar1;
      }
      if (iVar4 < iVar3) {
        iVar4 = iVar3;
      }
      piVar5 = piVar5 + 1;
    } while (param_1 + (ulong)(param_2 - 2) + 2 != piVar5);
    return iVar4;
  }
  return iVar3;
}
