void FUN_00101169(char *param_1)

{
  char cVar1;
  int iVar2;
  size_t sVar3;
  long lVar4;
  char *pcVar5;
  
  sVar3 = strlen(param_1);
  iVar2 = (int)sVar3;
  if (1 < iVar2) {
    pcVar5 = param_1 + (long)iVar2 + -1;
    lVar4 = 0;
    do {
      cVar1 = param_1[lVar4];
      param_1[lVar4] = *pcVar5;
      *pcVar5 = cVar1;
      lVar4 = lVar4 + 1;
      pcVar5 = pcVar5 + -1;
    } while ((int)lVar4 < (int)((sVar3 & 0xffffffff) >> 0x1f) + iVar2 >> 1);
  }
  return;
}
