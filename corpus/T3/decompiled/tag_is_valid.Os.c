undefined  [16] FUN_00101159(char *param_1,undefined8 param_2,undefined8 param_3,undefined8 param_4)

{
  char *pcVar1;
  size_t sVar2;
  ulong uVar3;
  undefined auVar4 [16];
  
  pcVar1 = strchr(param_1,0x2d);
  if ((pcVar1 == (char *)0x0) || (param_1 == pcVar1)) {
    uVar3 = 0;
  }
  else {
    sVar2 = strspn(pcVar1 + 1,"0123456789");
    uVar3 = 0;
    if (pcVar1[sVar2 + 1] == '\0') {
      uVar3 = (ulong)(((long)pcVar1 - (long)param_1) * 2 == sVar2);
    }
  }
  auVar4._8_8_ = param_4;
  auVar4._0_8_ = uVar3;
  return auVar4;
}
