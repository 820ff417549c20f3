// An import of node:http reads all its exports, and so loads Node's whole fetch client: 40 ms of every start.
export const { createServer, request } = process.getBuiltinModule('node:http');
