undefined8 FUN_00101150(char *param_1)

{
  int iVar1;
  size_t sVar2;
  long lVar3;
  long lVar4;
  
  sVar2 = strlen(param_1);
  iVar1 = (int)sVar2 + -1;
  if (0 < iVar1) {
    lVar3 = (long)iVar1;
    lVar4 = 0;
    do {
      if (param_1[lVar4] != param_1[lVar3]) {
        return 0;
      }
      lVar4 = lVar4 + 1;
      lVar3 = lVar3 + -1;
    } while ((int)lVar4 < (int)lVar3);
  }
  return 1;
}
