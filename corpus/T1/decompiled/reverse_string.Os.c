void FUN_00101169(char *param_1)

{
  char cVar1;
  size_t sVar2;
  long lVar3;
  char *pcVar4;
  
  sVar2 = strlen(param_1);
  pcVar4 = param_1 + (int)sVar2;
  for (lVar3 = 0; pcVar4 = pcVar4 + -1,
      (int)lVar3 < (int)((long)((ulong)(uint)((int)sVar2 >> 0x1f) << 0x20 | sVar2 & 0xffffffff) / 2)
      ; lVar3 = lVar3 + 1) {
    cVar1 = param_1[lVar3];
    param_1[lVar3] = *pcVar4;
    *pcVar4 = cVar1;
  }
  return;
}
