int FUN_00101149(long param_1,int param_2)

{
  int *piVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  bool bVar5;
  
  if (param_2 < 1) {
    return 0;
  }
  iVar4 = 0;
  iVar2 = 0;
  iVar3 = 1;
  do {
    if (1 < param_2) {
      piVar1 = (int *)(param_1 + (long)iVar4 * 4);
      do {
        iVar2 = iVar2 + (uint)(iVar3 < *piVar1 - piVar1[1]);
        piVar1 = piVar1 + 1;
      } while (piVar1 != (int *)(param_1 + 4 + ((long)iVar4 + (ulong)(param_2 - 2)) * 4));
    }
    iVar4 = iVar4 + param_2;
    bVar5 = iVar3 != param_2;
    iVar3 = iVar3 + 1;
  } while (bVar5);
  return iVar2;
}
