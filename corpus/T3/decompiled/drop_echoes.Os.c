int FUN_00101159(long param_1,int param_2,int param_3)

{
  long lVar1;
  int iVar2;
  long lVar3;
  int iVar4;
  
  lVar1 = 0;
  iVar2 = 0;
  do {
    if (param_2 <= (int)lVar1) {
      return iVar2;
    }
    iVar4 = *(int *)(param_1 + lVar1 * 4);
    lVar3 = (long)iVar2 << 2;
    if (iVar2 == 0) goto LAB_00101181;
    while (iVar2 + param_3 <= iVar4 - *(int *)(param_1 + -4 + lVar3)) {
LAB_00101181:
      lVar1 = lVar1 + 1;
      *(int *)(param_1 + lVar3) = iVar4;
      iVar2 = iVar2 + 1;
      if (param_2 <= (int)lVar1) {
        return iVar2;
      }
      lVar3 = (long)iVar2 << 2;
      iVar4 = *(int *)(param_1 + lVar1 * 4);
    }
    lVar1 = lVar1 + 1;
  } while( true );
}
