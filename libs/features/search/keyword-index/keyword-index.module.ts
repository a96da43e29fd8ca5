import { Module } from '@nestjs/common';
import { IndexWriter } from './index-writer.js';
import { KeywordIndex } from './keyword-index.js';

@Module({ providers: [IndexWriter, KeywordIndex], exports: [IndexWriter, KeywordIndex] })
export class KeywordIndexModule {}
