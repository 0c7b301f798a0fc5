int FUN_00101150(int *param_1,int param_2)

{
  int iVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  int iVar5;
  int iVar6;
  int iVar7;
  
  if (param_2 < 3) {
    return -1;
  }
  iVar5 = *param_1;
  iVar1 = 2;
  iVar3 = 0;
  iVar7 = 0;
  iVar4 = -1;
  do {
    while( true ) {
      iVar6 = iVar3;
      iVar3 = iVar1;
      iVar1 = iVar5 * 2;
      iVar5 = param_1[(long)(iVar6 + 1) + 1];
      iVar2 = iVar5 + param_1[iVar6 + 1] + iVar1;
      if ((iVar2 < iVar7) || (iVar4 < 0)) break;
      iVar1 = iVar3 + 2;
      if (param_2 <= iVar3 + 2) {
        return iVar4;
      }
    }
    iVar1 = iVar3 + 2;
    iVar7 = iVar2;
    iVar4 = iVar6;
  } while (iVar3 + 2 < param_2);
  return iVar6;
}
