void FUN_00101159(int *param_1,int param_2)

{
  int iVar1;
  int *piVar2;
  
  if (1 < param_2) {
    do {
      if (1 < param_2) {
        piVar2 = param_1;
        do {
          iVar1 = *piVar2;
          if (piVar2[1] < iVar1) {
            *piVar2 = piVar2[1];
            piVar2[1] = iVar1;
          }
          piVar2 = piVar2 + 1;
        } while (piVar2 != param_1 + (ulong)(param_2 - 2) + 1);
      }
      param_2 = param_2 + -1;
    } while (param_2 != 1);
  }
  return;
}
