bool FUN_00101160(char *param_1)

{
  char *pcVar1;
  size_t sVar2;
  bool bVar3;
  
  pcVar1 = strchr(param_1,0x2d);
  if ((pcVar1 != (char *)0x0) && (param_1 != pcVar1)) {
    sVar2 = strspn(pcVar1 + 1,"0123456789");
    bVar3 = false;
    if (pcVar1[sVar2 + 1] == '\0') {
      bVar3 = ((long)pcVar1 - (long)param_1) * 2 == sVar2;
    }
    return bVar3;
  }
  return false;
}
