int FUN_00101139(char *param_1)

{
  int iVar1;
  int iVar2;
  int iVar3;
  
  iVar1 = 0;
  iVar3 = 0;
  for (; *param_1 != '\0'; param_1 = param_1 + 1) {
    if (*param_1 == 'x') {
      iVar1 = 0;
      iVar2 = iVar3 / -3;
    }
    else {
      iVar1 = iVar1 + 1;
      iVar2 = iVar1;
    }
    iVar3 = iVar3 + iVar2;
  }
  return iVar3;
}
