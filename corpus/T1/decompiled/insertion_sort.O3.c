void FUN_00101160(int *param_1,int param_2)

{
  int iVar1;
  ulong uVar2;
  int *piVar3;
  ulong uVar4;
  
  uVar4 = 0;
  if (1 < param_2) {
    do {
      iVar1 = param_1[uVar4 + 1];
      uVar2 = uVar4;
      do {
        if (param_1[uVar2] <= iVar1) {
          piVar3 = param_1 + ((int)uVar2 + 1);
          break;
        }
        param_1[uVar2 + 1] = param_1[uVar2];
        uVar2 = uVar2 - 1;
        piVar3 = param_1;
      } while ((int)uVar2 != -1);
      uVar4 = uVar4 + 1;
      *piVar3 = iVar1;
    } while (param_2 - 1 != uVar4);
  }
  return;
}
