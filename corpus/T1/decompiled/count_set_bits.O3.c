int FUN_00101140(uint param_1)

{
  int iVar1;
  
  iVar1 = 0;
  if (param_1 == 0) {
    return 0;
  }
  do {
    iVar1 = iVar1 + (param_1 & 1);
    param_1 = param_1 >> 1;
  } while (param_1 != 0);
  return iVar1;
}
