long FUN_00101149(long param_1,int param_2,int param_3)

{
  long lVar1;
  long lVar2;
  
  lVar1 = 0;
  do {
    lVar2 = lVar1;
    if (param_2 <= (int)lVar2) {
      return 0xffffffff;
    }
    lVar1 = lVar2 + 1;
  } while (*(int *)(param_1 + lVar2 * 4) != param_3);
  return lVar2;
}
