int FUN_00101149(long param_1,int param_2)

{
  int iVar1;
  int iVar2;
  int *piVar3;
  int iVar4;
  int iVar5;
  
  iVar5 = 0;
  iVar1 = 0;
  iVar2 = 0;
  while (iVar1 < param_2) {
    iVar1 = iVar1 + 1;
    piVar3 = (int *)(param_1 + (long)iVar5 * 4);
    for (iVar4 = 1; iVar4 != param_2; iVar4 = iVar4 + 1) {
      if (iVar1 < *piVar3 - piVar3[1]) {
        iVar2 = iVar2 + 1;
      }
      piVar3 = piVar3 + 1;
    }
    iVar5 = iVar5 + param_2;
  }
  return iVar2;
}
