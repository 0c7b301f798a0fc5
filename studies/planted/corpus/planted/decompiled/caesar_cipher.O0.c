void FUN_00101159(char *param_1,int param_2)

{
  int iVar1;
  char *local_10;
  
  for (local_10 = param_1; *local_10 != '\0'; local_10 = local_10 + 1) {
    if ((*local_10 < 'a') || ('z' < *local_10)) {
      if (('@' < *local_10) && (*local_10 < '[')) {
        iVar1 = param_2 + *local_10 + -0x41;
        *local_10 = (char)iVar1 + (char)(iVar1 / 0x1a) * -0x1a + 'A';
      }
    }
    else {
      iVar1 = param_2 + *local_10 + -0x61;
      *local_10 = (char)iVar1 + (char)(iVar1 / 0x1a) * -0x1a + 'a';
    }
  }
  return;
}
