interface Window {
  sentinel: import('@core/app/desktop').Bridge;
}
