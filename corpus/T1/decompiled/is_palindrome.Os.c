undefined8 FUN_00101149(char *param_1)

{
  char *pcVar1;
  char *pcVar2;
  size_t sVar3;
  long lVar4;
  long lVar5;
  
  sVar3 = strlen(param_1);
  lVar5 = 0;
  lVar4 = (long)((int)sVar3 + -1);
  do {
    if ((int)lVar4 <= (int)lVar5) {
      return 1;
    }
    pcVar1 = param_1 + lVar5;
    pcVar2 = param_1 + lVar4;
    lVar5 = lVar5 + 1;
    lVar4 = lVar4 + -1;
  } while (*pcVar1 == *pcVar2);
  return 0;
}
