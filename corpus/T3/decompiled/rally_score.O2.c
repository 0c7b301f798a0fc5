int FUN_00101140(char *param_1)

{
  char cVar1;
  int iVar2;
  int iVar3;
  char *pcVar4;
  
  cVar1 = *param_1;
  if (cVar1 == '\0') {
    return 0;
  }
  iVar2 = 0;
  iVar3 = 0;
  pcVar4 = param_1 + 1;
  do {
    while (cVar1 == 'x') {
      cVar1 = *pcVar4;
      iVar3 = iVar3 - iVar3 / 3;
      iVar2 = 0;
      pcVar4 = pcVar4 + 1;
      if (cVar1 == '\0') {
        return iVar3;
      }
    }
    cVar1 = *pcVar4;
    iVar2 = iVar2 + 1;
    pcVar4 = pcVar4 + 1;
    iVar3 = iVar3 + iVar2;
  } while (cVar1 != '\0');
  return iVar3;
}
