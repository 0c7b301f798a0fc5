int FUN_00101139(char *param_1)

{
  int iVar1;
  int iVar2;
  
  iVar2 = 1;
  if (*param_1 == '-') {
    param_1 = param_1 + 1;
    iVar2 = -1;
  }
  iVar1 = 0;
  for (; (byte)(*param_1 - 0x30U) < 10; param_1 = param_1 + 1) {
    iVar1 = iVar1 * 10 + (int)(char)(*param_1 - 0x30U);
  }
  return iVar1 * iVar2;
}
