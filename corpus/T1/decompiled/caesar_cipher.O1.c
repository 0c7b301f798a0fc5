void FUN_00101159(char *param_1,int param_2)

{
  int iVar1;
  char cVar2;
  
  cVar2 = *param_1;
  while (cVar2 != '\0') {
    if ((byte)(cVar2 + 0x9fU) < 0x1a) {
      iVar1 = param_2 + -0x61 + (int)cVar2;
      *param_1 = (char)iVar1 + (char)(iVar1 / 0x1a) * -0x1a + 'a';
    }
    else if ((byte)(cVar2 + 0xbfU) < 0x1a) {
      iVar1 = param_2 + -0x41 + (int)cVar2;
      *param_1 = (char)iVar1 + (char)(iVar1 / 0x1a) * -0x1a + 'A';
    }
    param_1 = param_1 + 1;
    cVar2 = *param_1;
  }
  return;
}
