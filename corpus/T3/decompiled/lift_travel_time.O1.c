int FUN_00101149(int *param_1,int param_2)

{
  int *piVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  int iVar5;
  int iVar6;
  
  if (param_2 < 1) {
    iVar6 = 0;
  }
  else {
    piVar1 = param_1 + param_2;
    iVar4 = 0;
    iVar6 = 0;
    do {
      iVar2 = *param_1;
      if (iVar2 != iVar4) {
        iVar5 = iVar2 - iVar4;
        iVar3 = -iVar5;
        if (0 < iVar5) {
          iVar3 = iVar5;
        }
        iVar6 = iVar6 + 7 + iVar3 * ((iVar4 < iVar2) + 2);
        iVar4 = iVar2;
      }
      param_1 = param_1 + 1;
    } while (param_1 != piVar1);
  }
  return iVar6;
}
