void FUN_00101170(char *param_1)

{
  char cVar1;
  int iVar2;
  size_t sVar3;
  char *pcVar4;
  long lVar5;
  
  sVar3 = strlen(param_1);
  iVar2 = (int)sVar3;
  if (1 < iVar2) {
    lVar5 = 0;
    pcVar4 = param_1 + (iVar2 + -1);
    do {
      cVar1 = param_1[lVar5];
      param_1[lVar5] = *pcVar4;
      lVar5 = lVar5 + 1;
      *pcVar4 = cVar1;
      pcVar4 = pcVar4 + -1;
    } while ((int)lVar5 < (int)((sVar3 & 0xffffffff) >> 0x1f) + iVar2 >> 1);
  }
  return;
}
