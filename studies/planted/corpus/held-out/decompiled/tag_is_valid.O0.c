undefined8 FUN_00101159(char *param_1)

{
  char *pcVar1;
  undefined8 uVar2;
  size_t sVar3;
  
  pcVar1 = strchr(param_1,0x2d);
  if ((pcVar1 == (char *)0x0) || (pcVar1 == param_1)) {
    uVar2 = 0;
  }
  else {
    sVar3 = strspn(pcVar1 + 1,"0123456789");
    if ((pcVar1[sVar3 + 1] == '\0') && (sVar3 == ((long)pcVar1 - (long)param_1) * 2)) {
      uVar2 = 1;
    }
    else {
      uVar2 = 0;
    }
  }
  return uVar2;
}
