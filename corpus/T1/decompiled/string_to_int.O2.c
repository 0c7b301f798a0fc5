int FUN_00101140(char *param_1)

{
  char cVar1;
  int iVar2;
  int iVar3;
  
  cVar1 = *param_1;
  iVar3 = 1;
  if (cVar1 == '-') {
    cVar1 = param_1[1];
    iVar3 = -1;
    param_1 = param_1 + 1;
  }
  iVar2 = 0;
  if ((byte)(cVar1 - 0x30U) < 10) {
    do {
      param_1 = param_1 + 1;
      iVar2 = (int)(char)(cVar1 + -0x30) + iVar2 * 10;
      cVar1 = *param_1;
    } while ((byte)(cVar1 - 0x30U) < 10);
    return iVar2 * iVar3;
  }
  return 0;
}
