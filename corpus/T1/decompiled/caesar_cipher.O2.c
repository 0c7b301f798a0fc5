void FUN_00101160(char *param_1,int param_2)

{
  char cVar1;
  int iVar2;
  
  cVar1 = *param_1;
  do {
    while( true ) {
      if (cVar1 == '\0') {
        return;
      }
      if (0x19 < (byte)(cVar1 + 0x9fU)) break;
      iVar2 = (char)(cVar1 + 0x9fU) + param_2;
      *param_1 = (char)iVar2 + (char)(iVar2 / 0x1a) * -0x1a + 'a';
LAB_00101194:
      cVar1 = param_1[1];
      param_1 = param_1 + 1;
    }
    if (0x19 < (byte)(cVar1 + 0xbfU)) goto LAB_00101194;
    iVar2 = (char)(cVar1 + 0xbfU) + param_2;
    *param_1 = (char)iVar2 + (char)(iVar2 / 0x1a) * -0x1a + 'A';
    cVar1 = param_1[1];
    param_1 = param_1 + 1;
  } while( true );
}
