void FUN_00101169(char *param_1)

{
  char cVar1;
  int iVar2;
  size_t sVar3;
  int local_10;
  
  sVar3 = strlen(param_1);
  iVar2 = (int)sVar3;
  for (local_10 = 0; local_10 < iVar2 / 2; local_10 = local_10 + 1) {
    cVar1 = param_1[local_10];
    param_1[local_10] = param_1[(iVar2 + -1) - local_10];
    param_1[(iVar2 + -1) - local_10] = cVar1;
  }
  return;
}
