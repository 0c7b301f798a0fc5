void FUN_00101189(char *param_1)

{
  size_t sVar1;
  char *pcVar2;
  byte bVar3;
  
  bVar3 = 0;
  sVar1 = strlen(param_1);
  sVar1 = sVar1 + 1;
  pcVar2 = (char *)malloc(sVar1);
  if (pcVar2 != (char *)0x0) {
    for (; sVar1 != 0; sVar1 = sVar1 - 1) {
      *pcVar2 = *param_1;
      param_1 = param_1 + (ulong)bVar3 * -2 + 1;
      pcVar2 = pcVar2 + (ulong)bVar3 * -2 + 1;
    }
  }
  return;
}
