void FUN_00101159(char *param_1,int param_2)

{
  char cVar1;
  
  do {
    cVar1 = *param_1;
    if (cVar1 == '\0') {
      return;
    }
    if ((byte)(cVar1 + 0x9fU) < 0x1a) {
      cVar1 = (char)(((char)(cVar1 + 0x9fU) + param_2) % 0x1a) + 'a';
LAB_0010118f:
      *param_1 = cVar1;
    }
    else if ((byte)(cVar1 + 0xbfU) < 0x1a) {
      cVar1 = (char)(((char)(cVar1 + 0xbfU) + param_2) % 0x1a) + 'A';
      goto LAB_0010118f;
    }
    param_1 = param_1 + 1;
  } while( true );
}
