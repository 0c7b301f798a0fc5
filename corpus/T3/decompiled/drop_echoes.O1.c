int FUN_00101159(int *param_1,int param_2,int param_3)

{
  int iVar1;
  int *piVar2;
  
  if (0 < param_2) {
    iVar1 = 0;
    piVar2 = param_1;
    do {
      if ((iVar1 == 0) || (param_3 + iVar1 <= *piVar2 - param_1[(long)iVar1 + -1])) {
        param_1[iVar1] = *piVar2;
        iVar1 = iVar1 + 1;
      }
      piVar2 = piVar2 + 1;
    } while (piVar2 != param_1 + param_2);
    return iVar1;
  }
  return 0;
}
