int FUN_00101139(char *param_1)

{
  char cVar1;
  int iVar2;
  int iVar3;
  
  iVar2 = 1;
  if (*param_1 == '-') {
    param_1 = param_1 + 1;
    iVar2 = -1;
  }
  iVar3 = 0;
  cVar1 = *param_1;
  while ((byte)(cVar1 - 0x30U) < 10) {
    iVar3 = cVar1 + -0x30 + iVar3 * 10;
    param_1 = param_1 + 1;
    cVar1 = *param_1;
  }
  return iVar2 * iVar3;
}
