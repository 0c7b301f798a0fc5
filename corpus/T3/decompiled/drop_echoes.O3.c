int FUN_00101160(undefined4 *param_1,int param_2,int param_3)

{
  int *piVar1;
  int iVar2;
  int *piVar3;
  int iVar4;
  int iVar5;
  
  if (param_2 < 1) {
    iVar4 = 0;
  }
  else {
    piVar1 = param_1 + param_2;
    piVar3 = param_1 + 1;
    iVar4 = 1;
    *param_1 = *param_1;
    if (piVar3 != piVar1) {
      do {
        iVar2 = *piVar3;
        iVar5 = iVar2 - param_1[(long)iVar4 + -1];
        while (iVar5 < iVar4 + param_3) {
          piVar3 = piVar3 + 1;
          if (piVar3 == piVar1) {
            return iVar4;
          }
          iVar2 = *piVar3;
          iVar5 = iVar2 - param_1[(long)iVar4 + -1];
        }
        piVar3 = piVar3 + 1;
        param_1[iVar4] = iVar2;
        iVar4 = iVar4 + 1;
      } while (piVar3 != piVar1);
      return iVar4;
    }
  }
  return iVar4;
}
