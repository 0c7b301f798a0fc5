void * FUN_001011a0(char *param_1)

{
  size_t sVar1;
  void *__dest;
  
  sVar1 = strlen(param_1);
  __dest = malloc(sVar1 + 1);
  if (__dest != (void *)0x0) {
    __dest = memcpy(__dest,param_1,sVar1 + 1);
  }
  return __dest;
}
