int FUN_00101139(char *param_1)

{
  char cVar1;
  int iVar2;
  int iVar3;
  int iVar4;
  char *pcVar5;
  
  cVar1 = *param_1;
  if (cVar1 == '\0') {
    iVar4 = 0;
  }
  else {
    iVar3 = 0;
    iVar4 = 0;
    pcVar5 = param_1 + 1;
    do {
      if (cVar1 == 'x') {
        iVar2 = -(iVar4 / 3);
        iVar3 = 0;
      }
      else {
        iVar3 = iVar3 + 1;
        iVar2 = iVar3;
      }
      iVar4 = iVar4 + iVar2;
      cVar1 = *pcVar5;
      pcVar5 = pcVar5 + 1;
    } while (cVar1 != '\0');
  }
  return iVar4;
}
