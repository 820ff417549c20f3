interface Window {
  sentinel: import('@core/desktop').Bridge;
}
